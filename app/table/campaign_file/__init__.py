"""What a campaign takes along to another server, and what is checked when it arrives."""
