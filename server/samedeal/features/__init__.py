"""One folder for each feature.

A feature's `__init__.py` builds its stores and services once, plugs them into the node, and exports the names
that other code may use. `samedeal.services` builds the features in order.
"""
