"""The application and its window, which put views and panels together."""
