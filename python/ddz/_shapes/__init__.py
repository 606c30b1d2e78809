"""The JSON that the command line prints and the service gives, with each shape declared once, as a dataclass.

`declaring` says how to declare one. The service derives its checks, OpenAPI and the page's types from them.
"""
