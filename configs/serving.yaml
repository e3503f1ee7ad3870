# The kernels of inference servers: quantised, paged and in place.
tasks: [../tasks/serving]
