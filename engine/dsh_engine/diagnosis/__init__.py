"""Why a session stopped or came near it (`causes`), and what would help (`remedies`)."""
