"""The real `storytable`, where a check-in closes as soon as it has an answer and a batch is due at once."""

from app.cli import main
from app.features.safety import tools as safety

if __name__ == "__main__":
    safety.next_batch = lambda now: now
    safety._check_in_is_due = lambda record, now: bool(record.check_in and record.check_in.colour)
    main()
