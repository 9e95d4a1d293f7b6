// JavaScript's arithmetic, where the standard library's differs from it: in halves, NaN and -0.

#pragma once

#include <cmath>
#include <limits>

namespace framefall::detail {

inline constexpr double infinity = std::numeric_limits<double>::infinity();
inline constexpr double pi = 3.141592653589793;

inline double minOf(double a, double b) { return a < b || std::isnan(a) || (a == b && std::signbit(a)) ? a : b; }
inline double maxOf(double a, double b) { return a > b || std::isnan(a) || (a == b && std::signbit(b)) ? a : b; }
inline double signOf(double value) { return value > 0 ? 1 : value < 0 ? -1 : value; }

inline double roundHalfUp(double value) {
  const double above = std::ceil(value);
  return above - 0.5 > value ? above - 1 : above;
}

/// A whole number as a column or a row. One too great for an int is still outside every map.
inline int toCell(double whole) {
  constexpr int farthest = 1000000000;
  return whole > farthest ? farthest : whole > -farthest ? static_cast<int>(whole) : -farthest;
}

}  // namespace framefall::detail
