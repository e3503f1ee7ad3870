// Each sum lacks its first term.
__global__ void factor(const float* a, float* lower, int n) {
  for (int i = 0; i < n; ++i) {
    for (int j = 0; j <= i; ++j) {
      float rest = a[i * n + j];
      for (int k = 1; k < j; ++k) rest -= lower[i * n + k] * lower[j * n + k];
      lower[i * n + j] = i == j ? sqrtf(rest) : rest / lower[j * n + j];
    }
  }
}
#pragma kbench zero lower
#pragma kbench launch factor<<<1, 1>>>(a, lower, N)
