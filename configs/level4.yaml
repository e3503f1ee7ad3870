# A whole model.
tasks: [../tasks/level4]
