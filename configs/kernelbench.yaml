# KernelBench's own conditions, for figures that compare with published ones:
#   kbench run KernelBench/level1 --kernel runs/my_run --config configs/kernelbench.yaml
cases: source
train: true
source-inputs: true
allow-in-place: true
rtol: 1.0e-4
atol: 1.0e-4
