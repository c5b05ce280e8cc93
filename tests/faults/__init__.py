"""The fault run: numbered commands under real faults. See docs/reliability.md."""
