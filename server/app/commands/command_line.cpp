#include "server/app/commands/command_line.hpp"

#include <fmt/format.h>

#include <cstdio>
#include <utility>

#include "common/text/unicode.hpp"
#include "server/app/commands/output.hpp"
#include "server/store/error.hpp"

namespace tenwide::app {
namespace {

/// Leads to the data of the package's service, wherever the operator keeps it.
constexpr const char* kPackagedData = "--config /etc/tenwide/tenwide.toml";

bool is_wrong_usage(const std::runtime_error& error) {
  const auto* const from_store = dynamic_cast<const store::StoreError*>(&error);
  return from_store != nullptr ? from_store->fault() == store::StoreFault::Invalid
                               : dynamic_cast<const BadArgument*>(&error) != nullptr;
}

}  // namespace

Usage& Usage::operand(const std::string& name, const std::string& help) {
  optional_operand(name, help);
  command_.get_option(name)->required();
  return *this;
}

Usage& Usage::optional_operand(const std::string& name, const std::string& help) {
  return option(name, "", help);
}

Usage& Usage::option(const std::string& flag, const std::string& value, const std::string& help) {
  command_.add_option(flag, help)->type_name(value);
  return *this;
}

Usage& Usage::flag(const std::string& flag, const std::string& help) {
  command_.add_flag(flag, help);
  return *this;
}

CommandLine& CommandLine::under(std::string heading) {
  heading_ = std::move(heading);
  return *this;
}

Usage CommandLine::add(const std::string& name, const std::string& help, Examples examples, Run run) {
  for (std::string& example : examples)
    example = fmt::format("{}{}{}", kPackagedData, example.empty() ? "" : " ", example);
  return add_without_data(name, help, examples, std::move(run));
}

Usage CommandLine::add_without_data(const std::string& name, const std::string& help,
                                    const Examples& examples, Run run) {
  std::string footer = "Examples:";
  for (const std::string& example : examples)
    footer += fmt::format("\n  tenwide-server {}{}{}", name, example.empty() ? "" : " ", example);
  CLI::App* const command = app_.add_subcommand(name, help)->footer(footer)->group(heading_);
  runs_[command] = std::move(run);
  return Usage(*command);
}

int CommandLine::run(const Config& config) const try {
  const CLI::App* const command = app_.get_subcommands().front();
  runs_.at(command)({config, *command});
  flush_output();
  return 0;
} catch (const std::runtime_error& error) {
  std::fflush(stdout);
  fmt::print(stderr, "tenwide-server: {}\n", text::printable(error.what(), 1000));
  return is_wrong_usage(error) ? kExitWrongUsage : kExitFailed;
}

}  // namespace tenwide::app
