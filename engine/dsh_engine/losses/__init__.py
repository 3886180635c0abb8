"""What a shortened text no longer shows, although the model or the user needed it.

Needs are found once for a session, whatever the settings. A setting's losses are the needs that its removals hide.
"""
