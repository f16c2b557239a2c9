"""The store's interface, and its two back ends."""
