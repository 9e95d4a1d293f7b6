#pragma once

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

namespace framefall::detail {

template <class Error = std::invalid_argument>
[[noreturn]] void fail(const std::string& message) {
#if defined(__cpp_exceptions) || defined(_CPPUNWIND)
  throw Error(message);
#else
  std::fprintf(stderr, "framefall: %s\n", message.c_str());
  std::abort();
#endif
}

inline std::string text(double number) {
  char digits[32];
  std::snprintf(digits, sizeof digits, "%.15g", number);
  return digits;
}

inline std::string quote(std::string_view name) { return '"' + std::string(name) + '"'; }

[[noreturn]] inline void failUnknown(std::string_view what, std::string_view name, const std::vector<std::string>& known) {
  std::string choices;
  for (const auto& choice : known) choices += (choices.empty() ? "" : ", ") + quote(choice);
  fail("Unknown " + std::string(what) + " " + quote(name) + ". " +
       (known.empty() ? "There are none." : "It must be one of " + choices + "."));
}

inline double checkFinite(std::string_view what, double value) {
  if (std::isfinite(value)) return value;
  fail(std::string(what) + " is " + text(value) + ". It must be a finite number.");
}

inline double checkAtLeast(std::string_view what, double value, double least) {
  if (std::isfinite(value) && value >= least) return value;
  fail(std::string(what) + " is " + text(value) + ". It must be a finite number, " + text(least) + " or more.");
}

inline void checkDelta(double deltaMs) {
  constexpr double maxDeltaMs = 24 * 60 * 60 * 1000;
  if (deltaMs >= 0 && deltaMs <= maxDeltaMs) return;
  fail("The delta is " + text(deltaMs) + ". It must be from 0 to " + text(maxDeltaMs) + " ms (24 hours).");
}

/// Refuses another kind of file, and one that this runtime would play wrongly.
template <class Data>
void checkFormat(const Data& data, const std::string& expected, int newest = 2) {
  const std::string subject = quote(data.name) + " is ";
  if (data.format != expected) fail(subject + "a " + data.format + " file. Expected an exported " + expected + ".");
  const std::string version = subject + expected + " version " + text(data.version);
  if (data.version > newest) fail(version + ", and this runtime reads up to version " + text(newest) + ". Update framefall.");
  // A loader that lists the keys of version 1 would drop a graph, or turn part of a floor into air.
  if (data.version > 1 && !data.hasEveryKey) fail(version + ". Load it with framefall::read, or fill in every key and set hasEveryKey.");
}

template <class Items, class Item>
bool includes(const Items& items, const Item& item) {
  return std::find(items.begin(), items.end(), item) != items.end();
}

}  // namespace framefall::detail
