"""The library: builds, stores and searches provisions and their links."""
