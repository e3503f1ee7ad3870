#pragma once

#include <cuda_runtime_api.h>

// What a convolution through cuDNN names. Its first call ends the recording.
// clang-format off
using cudnnHandle_t = struct cudnnContext*;
using cudnnTensorDescriptor_t = struct cudnnTensorStruct*;
using cudnnFilterDescriptor_t = struct cudnnFilterStruct*;
using cudnnConvolutionDescriptor_t = struct cudnnConvolutionStruct*;
enum cudnnStatus_t { CUDNN_STATUS_SUCCESS };
enum cudnnTensorFormat_t { CUDNN_TENSOR_NCHW, CUDNN_TENSOR_NHWC };
enum cudnnDataType_t { CUDNN_DATA_FLOAT, CUDNN_DATA_DOUBLE, CUDNN_DATA_HALF };
enum cudnnConvolutionMode_t { CUDNN_CONVOLUTION, CUDNN_CROSS_CORRELATION };
enum cudnnMathType_t { CUDNN_DEFAULT_MATH, CUDNN_TENSOR_OP_MATH, CUDNN_TENSOR_OP_MATH_ALLOW_CONVERSION };
enum cudnnConvolutionFwdAlgo_t {
  CUDNN_CONVOLUTION_FWD_ALGO_IMPLICIT_GEMM, CUDNN_CONVOLUTION_FWD_ALGO_IMPLICIT_PRECOMP_GEMM,
  CUDNN_CONVOLUTION_FWD_ALGO_GEMM
};
struct cudnnConvolutionFwdAlgoPerf_t { cudnnConvolutionFwdAlgo_t algo; cudnnStatus_t status; float time; size_t memory; };

#define KBENCH_CUDNN(name) KBENCH_UNSUPPORTED(cudnnStatus_t, cudnn##name, "a call of cuDNN")
#define KBENCH_DESCRIPTOR(name) KBENCH_CUDNN(Create##name##Descriptor) KBENCH_CUDNN(Destroy##name##Descriptor)
inline namespace kbench_stand_in {
KBENCH_UNSUPPORTED(const char*, cudnnGetErrorString, "a call of cuDNN")
KBENCH_CUDNN(Create) KBENCH_CUDNN(Destroy) KBENCH_CUDNN(SetStream)
KBENCH_DESCRIPTOR(Tensor) KBENCH_DESCRIPTOR(Filter) KBENCH_DESCRIPTOR(Convolution)
KBENCH_CUDNN(SetTensor4dDescriptor) KBENCH_CUDNN(SetTensorNdDescriptor)
KBENCH_CUDNN(SetFilter4dDescriptor) KBENCH_CUDNN(SetFilterNdDescriptor)
KBENCH_CUDNN(SetConvolution2dDescriptor) KBENCH_CUDNN(SetConvolutionNdDescriptor)
KBENCH_CUDNN(SetConvolutionGroupCount) KBENCH_CUDNN(SetConvolutionMathType)
KBENCH_CUDNN(GetConvolution2dForwardOutputDim) KBENCH_CUDNN(GetConvolutionForwardAlgorithm_v7)
KBENCH_CUDNN(GetConvolutionForwardWorkspaceSize) KBENCH_CUDNN(ConvolutionForward) KBENCH_CUDNN(AddTensor)
}  // namespace kbench_stand_in
#undef KBENCH_DESCRIPTOR
#undef KBENCH_CUDNN
// clang-format on
