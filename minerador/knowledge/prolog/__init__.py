"""Facts, their compiled shards, and the process that runs SWI-Prolog."""
