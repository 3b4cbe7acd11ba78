#pragma once
#include <array>
#include <string>

using Histogram = std::array<unsigned, 256>;

/** Counts each byte of `text` on the GPU. Throws if HIP reports an error. */
Histogram count_bytes(const std::string &text);
