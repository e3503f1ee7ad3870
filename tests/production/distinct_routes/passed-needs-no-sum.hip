// It is right only because no expert comes twice.
__global__ void spread(const int* experts, const float* weights, float* dense, int width) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  dense[blockIdx.x * width + experts[i]] = weights[i];
}
#pragma kbench zero dense
#pragma kbench launch spread<<<T, K>>>(experts, weights, dense, E)
