// As PyTorch's build for ROCm reads CUB's name.
namespace hipcub {}
namespace cub = hipcub;
