from tests.support.gui import visit

__all__ = ["visit"]
