"""The database's layout, as the steps that build it. Released steps never change."""

APPLICATION_ID = 0x44494345  # "DICE"

# MIGRATIONS[n] takes a file from version n to version n + 1.
MIGRATIONS: tuple[str, ...] = (
    """
    CREATE TABLE documents (
        kind TEXT NOT NULL,
        key TEXT NOT NULL,
        name TEXT NOT NULL,
        body TEXT NOT NULL,
        PRIMARY KEY (kind, key)
    );
    """,
)
