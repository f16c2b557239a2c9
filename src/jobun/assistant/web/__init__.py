"""The chat page, the reader and the JSON API, as one WSGI application."""

from jobun.assistant.web.app import create_app

__all__ = ["create_app"]
