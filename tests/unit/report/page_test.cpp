#include "reports.h"
#include "support/process.h"

// Loads the page in headless Chromium, and uses it as a reader would.
namespace kbench::test {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

class Page : public testing::Test {
 protected:
  static constexpr const char* kChromium = "/usr/bin/chromium";

  void SetUp() override {
    if (access(kChromium, X_OK) != 0) GTEST_SKIP() << "no Chromium";
  }

  // Runs `steps` in the page, with the verbs of page_probe.js. Gives what they put in `seen`.
  static std::map<std::string, Words> visit(const Report& report, const std::string& steps) {
    std::string page = report_html(report);
    page.insert(page.find("<style>"),
                "<script>" + file_bytes(KBENCH_SOURCE_DIR "/tests/unit/report/page_probe.js") +
                    "afterLoad(() => {" + steps + "});</script>");
    const ScratchFolder folder;
    const Outcome browser = run_program(
        {kChromium, "--headless", "--no-sandbox", "--disable-gpu", "--disable-dev-shm-usage",
         "--disable-background-networking", "--no-proxy-server",
         "--host-resolver-rules=MAP * ~NOTFOUND", "--dump-dom", folder.write("page.html", page)},
        {{"HOME", folder.path()},
         {"XDG_CONFIG_HOME", folder.path()},
         {"DBUS_SYSTEM_BUS_ADDRESS", "disabled:"},
         {"DBUS_SESSION_BUS_ADDRESS", "disabled:"}});
    const std::string mark = "<script type=\"seen\">";
    const std::size_t begin = browser.out.find(mark);
    if (begin == std::string::npos)
      throw std::runtime_error("the page did not load:\n" + browser.err);
    nlohmann::json seen;
    std::istringstream(browser.out.substr(begin + mark.size())) >> seen;
    EXPECT_THAT(seen["errors"].get<Words>(), IsEmpty());
    return seen.get<std::map<std::string, Words>>();
  }
};

TEST_F(Page, SortsFiltersPlotsAndExplainsFailures) {
  auto seen = visit(mixed_report(), R"(
    seen.counts = texts("#counts");
    seen.geomeans = column("levels", "Geomean");
    seen.chances = column("sampled", "pass@k");
    seen.plotted = texts("#by-task g > title");
    seen.curves = texts("#fast-p .legend span");
    seen.times = texts("#by-size circle");
    seen.intervals = texts("#by-size .interval");
    click("#results th", "Speedup");
    seen.fastest = column("results", "Speedup");
    click("#results th", "Speedup");
    seen.slowest = column("results", "Speedup");
    enter("#search", "SOFTMAX fast");
    seen.found = column("results", "Kernel");
    enter("#search", "");
    enter("#level", "level2");
    seen.level = column("results", "Kernel");
    enter("#level", "");
    enter("#status", "Wrong");
    click("#results td", "mismatch");
    seen.details = texts("#details");
    seen.cases = column("cases", "Status");
    click("#by-task g", "softmax");
    seen.chosen = texts("#selected-kernel");)");
  EXPECT_THAT(seen["counts"], ElementsAre("3/5 passed, 1 wrong, 1 compile error"));
  EXPECT_THAT(seen["chances"], ElementsAre("33.3%", "100.0%", "55.6%"));
  EXPECT_THAT(seen["geomeans"], ElementsAre("1.00x", "8.00x", "2.00x"));
  EXPECT_THAT(seen["plotted"], ElementsAre("level2/mlp: 8.00x", "level1/softmax: 2.00x"));
  EXPECT_THAT(seen["curves"], ElementsAre("All", "level1", "level2"));
  EXPECT_THAT(seen["times"], ElementsAre(HasSubstr("40 µs"), HasSubstr("61 µs")));
  EXPECT_EQ(seen["intervals"].size(), 1U);
  EXPECT_THAT(seen["fastest"], ElementsAre("8.00x", "2.00x", "0.50x", "-", "-"));
  EXPECT_THAT(seen["slowest"], ElementsAre("0.50x", "2.00x", "8.00x", "-", "-"));
  EXPECT_THAT(seen["found"], ElementsAre("fast.hip"));
  EXPECT_THAT(seen["level"], ElementsAre("mlp.hip"));
  EXPECT_THAT(seen["details"], ElementsAre(AllOf(HasSubstr("2 of 771 elements are wrong"),
                                                 HasSubstr("--case smoke1 --seed 7"))));
  EXPECT_THAT(seen["cases"], ElementsAre("Passed", "Wrong"));
  EXPECT_THAT(seen["chosen"], ElementsAre("fast.hip"));
}

TEST_F(Page, ShowsHostileTextAsText) {
  auto seen = visit(hostile_report(), R"(
    seen.title = [document.title];
    seen.images = texts("img");
    seen.shown = [...texts("#device, #notices, #details"), column("results", "Task")[0],
                  column("results", "Kernel")[0], column("cases", "Case")[0]];)");
  EXPECT_THAT(seen["title"], ElementsAre("kbench report"));
  EXPECT_THAT(seen["images"], IsEmpty());
  EXPECT_THAT(seen["shown"], AllOf(testing::SizeIs(6), testing::Each(HasSubstr(kHostileShown))));
}

TEST_F(Page, DrawsOnlyPartOfALargeRun) {
  std::vector<Result> results;
  results.reserve(5000);
  for (int i = 0; i < 5000; ++i) {
    results.push_back(passed_at("level1/task" + std::to_string(i), "k.hip", 1 + i));
  }
  auto seen = visit(report_of(results), R"(
    click("button", "Next");
    seen.range = texts("#range");
    seen.tasks = column("results", "Task");
    seen.elements = texts("*").map(() => "");)");
  EXPECT_THAT(seen["range"], ElementsAre("16 to 30 of 5,000"));
  EXPECT_EQ(seen["tasks"].at(0), "level1/task15");
  EXPECT_LT(seen["elements"].size(), 3000U);
}

TEST_F(Page, SaysWhenThereAreNoResults) {
  auto seen = visit(make_report({}), R"(seen.said = texts("#notices, #range");)");
  EXPECT_THAT(seen["said"], ElementsAre("Incomplete: there are no results", "No results"));
}

}  // namespace
}  // namespace kbench::test
