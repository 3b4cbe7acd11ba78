// The parts of the C++ library that every release has. The host must print the same.
#include <algorithm>
#include <cmath>
#include <cstdint>
#include <cstdio>
#include <functional>
#include <map>
#include <memory>
#include <numeric>
#include <optional>
#include <string>
#include <unordered_set>
#include <vector>

struct alignas(256) Aligned {
  std::uint8_t byte;
};

int main() {
  std::vector<int> numbers(40);
  std::iota(numbers.begin(), numbers.end(), 0);
  std::sort(numbers.begin(), numbers.end(), std::greater<>());
  std::map<std::string, std::shared_ptr<int>> named;
  for (int number : numbers)
    named["a name too long to be stored in place " + std::to_string(number % 3)] = std::make_shared<int>(number);
  for (const auto &[name, number] : named)
    std::printf("%s: %d\n", name.c_str(), *number);

  std::unordered_set<int> remainders;
  std::function<void(int)> note = [&](int number) { remainders.insert(number * number % 7); };
  std::for_each(numbers.begin(), numbers.end(), note);
  auto aligned = std::make_unique<Aligned>();
  volatile auto address = reinterpret_cast<std::uintptr_t>(aligned.get());
  std::optional<double> root = std::pow(double(remainders.size()), 0.5);
  std::printf("%g %d %d\n", *root, int(address % 256), std::isnan(*root));
}
