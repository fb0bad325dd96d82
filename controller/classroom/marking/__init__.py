"""Marking: from a course system's download to its gradebook. No handout carries this."""
