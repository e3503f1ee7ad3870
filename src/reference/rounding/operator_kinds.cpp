#include "operator_kinds.h"

#include <string>

namespace kbench {
namespace {

// Views are not listed: they make no values.
constexpr std::string_view kExactOperators =
    " _to_copy abs adaptive_max_pool1d adaptive_max_pool2d adaptive_max_pool3d amax amin aminmax"
    " arange as_tensor cat ceil clamp clamp_max clamp_min clip clone concat constant_pad_nd"
    " contiguous copy copysign cummax cummin diag diag_embed dropout embedding empty empty_like"
    " empty_strided eye fill flip floor fmax fmin full full_like gather hardtanh hstack index"
    " index_copy index_fill index_put index_select kthvalue masked_fill masked_scatter"
    " masked_select max max_pool1d max_pool2d max_pool2d_with_indices max_pool3d maximum median min"
    " minimum nan_to_num neg new_empty new_full new_ones new_zeros ones ones_like pad pixel_shuffle"
    " pixel_unshuffle relu relu6 repeat repeat_interleave roll round scalar_tensor scatter sign"
    " sort stack take take_along_dim tensor threshold tile to topk tril triu trunc type_as vstack"
    " where zero zeros zeros_like ";

constexpr std::string_view kRelativeOperators =
    " adaptive_avg_pool1d adaptive_avg_pool2d adaptive_avg_pool3d add addcdiv addcmul addmm addmv"
    " avg_pool1d avg_pool2d avg_pool3d baddbmm bmm conv1d conv2d conv3d conv_transpose1d"
    " conv_transpose2d conv_transpose3d convolution cumprod cumsum div dot einsum exp exp2 hypot"
    " index_add leaky_relu linalg_norm linalg_vector_norm linear matmul mean mm mul mv norm outer"
    " pow prelu prod reciprocal rms_norm rsqrt rsub scatter_add softmax sqrt square sub sum"
    " true_divide ";

}  // namespace

OperatorError error_of_operator(std::string_view name) {
  name.remove_prefix(name.rfind(':') + 1);
  if (name.ends_with('_')) name.remove_suffix(1);
  const std::string word = ' ' + std::string(name) + ' ';
  if (kExactOperators.find(word) != std::string_view::npos) return OperatorError::none;
  const bool is_relative = kRelativeOperators.find(word) != std::string_view::npos;
  return is_relative ? OperatorError::relative : OperatorError::absolute;
}

}  // namespace kbench
