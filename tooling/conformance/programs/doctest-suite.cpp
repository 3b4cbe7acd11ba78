#define DOCTEST_CONFIG_IMPLEMENT_WITH_MAIN
#include <doctest/doctest.h>

#include <algorithm>
#include <map>
#include <memory>
#include <numeric>
#include <sstream>
#include <string>
#include <vector>

TEST_CASE("each subcase starts from a new vector") {
  std::vector<int> numbers{3, 1, 2};
  SUBCASE("sorting") {
    std::sort(numbers.begin(), numbers.end());
    CHECK(numbers == std::vector<int>{1, 2, 3});
  }
  SUBCASE("growing") {
    numbers.resize(100, 1);
    CHECK(numbers.front() == 3);
    CHECK(std::accumulate(numbers.begin(), numbers.end(), 0) == 103);
  }
}

TEST_CASE_TEMPLATE("a number survives a stream", Number, int, double) {
  std::stringstream stream;
  stream << Number(12.5);
  Number read{};
  stream >> read;
  CHECK(read == doctest::Approx(Number(12.5)));
}

TEST_CASE("a map owns its values") {
  auto shared = std::make_shared<std::string>("a string too long to be stored in place");
  std::map<std::string, std::shared_ptr<std::string>> owners{{"one", shared}, {"two", shared}};
  owners.erase("one");
  CHECK(shared.use_count() == 2);
}

// The suite passes only if doctest notices that this fails.
TEST_CASE("a wrong answer is caught" * doctest::should_fail()) { CHECK(0.1 + 0.2 == 0.3); }
