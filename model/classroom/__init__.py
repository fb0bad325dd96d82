"""The model of marking: students' work comes in, and marks and gradebooks go out."""
