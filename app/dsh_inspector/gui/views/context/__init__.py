"""The Context view: each request of a session, why it stopped, and what other settings would have done."""
