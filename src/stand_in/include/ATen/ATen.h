#pragma once

#include <ATen/Dispatch.h>
#include <ATen/Functions.h>
#include <ATen/TensorIndexing.h>
#include <c10/core/DeviceGuard.h>
#include <c10/util/irange.h>
