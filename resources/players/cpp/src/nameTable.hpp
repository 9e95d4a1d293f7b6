#pragma once

#include <cstddef>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "checks.hpp"

namespace framefall::detail {

/// Takes one UTF-8 character off the front of a text that is not empty.
inline std::string_view takeCharacter(std::string_view& rest) {
  std::size_t length = 1;
  while (length < rest.size() && (rest[length] & 0xC0) == 0x80) length++;
  const std::string_view character = rest.substr(0, length);
  rest.remove_prefix(length);
  return character;
}

inline char32_t codeOf(std::string_view character) {
  const auto first = static_cast<unsigned char>(character[0]);
  char32_t code = character.size() == 1 ? first : first & (first >= 0xE0 ? 0x0Fu : 0x1Fu);
  for (const char byte : character.substr(1)) code = (code << 6) | (static_cast<unsigned char>(byte) & 0x3Fu);
  return code;
}

/// For Latin, Greek and Cyrillic letters. The standard library's depends on the locale.
inline char32_t lowerCase(char32_t code) {
  const auto within = [code](char32_t first, char32_t last) { return code >= first && code <= last; };
  if (within(U'A', U'Z') || within(0xC0, 0xD6) || within(0xD8, 0xDE)) return code + 32;
  if (within(0x391, 0x3AB) || within(0x410, 0x42F)) return code + 32;
  if (within(0x400, 0x40F)) return code + 80;
  if (within(0x100, 0x12F) || within(0x132, 0x137) || within(0x14A, 0x177)) return code | 1;
  if (within(0x139, 0x148) || within(0x179, 0x17E)) return code + (code & 1);
  return code == 0x3C2 ? 0x3C3 : code;
}

/// Lower case, with Hangul in whole syllables: macOS names files by their separate letters.
inline std::u32string fold(std::string_view name) {
  constexpr char32_t firstSyllable = 0xAC00, lastSyllable = 0xD7A3, vowels = 21, finals = 28;
  std::u32string folded;
  while (!name.empty()) {
    const char32_t code = codeOf(takeCharacter(name));
    const char32_t last = folded.empty() ? U'\0' : folded.back();
    const bool lacksFinal = last >= firstSyllable && last <= lastSyllable && (last - firstSyllable) % finals == 0;
    if (last >= 0x1100 && last <= 0x1112 && code >= 0x1161 && code <= 0x1175) {
      folded.back() = firstSyllable + ((last - 0x1100) * vowels + code - 0x1161) * finals;
    } else if (lacksFinal && code >= 0x11A8 && code <= 0x11C2) {
      folded.back() = last + code - 0x11A7;
    } else {
      folded.push_back(lowerCase(code));
    }
  }
  return folded;
}

/// A name with its folded form, so that looking it up allocates nothing.
struct Name {
  std::string exact;
  std::u32string folded;
};

/// Finds an index by name. An exact match comes first, then the first that differs only in case.
class NameTable {
 public:
  void add(const std::string& name, std::size_t index) {
    if (exact_.emplace(name, index).second) known_.push_back(name);
    folded_.emplace(fold(name), index);
  }

  std::optional<std::size_t> find(const Name& name) const {
    if (const auto match = exact_.find(name.exact); match != exact_.end()) return match->second;
    if (const auto match = folded_.find(name.folded); match != folded_.end()) return match->second;
    return std::nullopt;
  }

  std::size_t get(const char* what, std::string_view name) const {
    if (const auto match = exact_.find(name); match != exact_.end()) return match->second;
    if (const auto match = folded_.find(fold(name)); match != folded_.end()) return match->second;
    failUnknown(what, name, known_);
  }

 private:
  std::map<std::string, std::size_t, std::less<>> exact_;
  std::map<std::u32string, std::size_t> folded_;
  std::vector<std::string> known_;
};

}  // namespace framefall::detail
