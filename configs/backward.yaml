# Backward passes.
tasks: [../tasks/backward]
