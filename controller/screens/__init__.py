"""The screens, one to a file. Each has a key table, and turns the model into a `Page`."""
