#pragma once

#include <ATen/cuda/Exceptions.h>
