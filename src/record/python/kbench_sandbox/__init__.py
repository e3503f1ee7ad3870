"""The one Python of a run, which forks a sandbox for each module or problem."""
