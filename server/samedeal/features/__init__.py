"""One folder for each feature. Its `install` plugs it into a node, and app.py calls them all."""
