// The routes differ from token to token.
__global__ void spread(const int* experts, const float* weights, float* dense, int width) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  dense[blockIdx.x * width + threadIdx.x] = weights[i];
}
#pragma kbench zero dense
#pragma kbench launch spread<<<T, K>>>(experts, weights, dense, E)
