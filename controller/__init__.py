"""The controller: it takes events from a view, changes the model, and makes the next frame."""
