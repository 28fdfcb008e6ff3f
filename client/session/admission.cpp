#include "client/session/admission.hpp"

#include <algorithm>

namespace tenwide::client {

void Admission::introduce(pb::Hello& hello, const Opened& opened) {
  if (!name()) stored_names_ = opened.stored_names;
  spare_secret_ = opened.spare_secret;
  untried_secrets_ = opened.other_secrets;
  untried_secrets_.insert(untried_secrets_.begin(), opened.secret);
  std::erase_if(untried_secrets_,
                [this](const std::string& secret) { return refused_secrets_.contains(secret); });
  if (options_.code && step_ == CodeStep::Unknown)
    step_ = spare_secret_.empty() ? CodeStep::UsingCode : CodeStep::FindingOwner;

  const bool with_code = options_.code && step_ != CodeStep::TestingSecrets;
  if (with_code) hello.mutable_use_code()->set_code(options_.code->text);
  if (!name() || step_ == CodeStep::FindingOwner) return;
  // A server that knows no codes must not see the name, which it would claim.
  *(with_code ? hello.mutable_use_code()->mutable_name() : hello.mutable_name()) = name()->shown;
  hello.set_secret(untried_secrets_.empty() ? opened.secret : untried_secrets_.front());
}

bool Admission::tries_again_after(const pb::Welcome& welcome) {
  if (step_ == CodeStep::FindingOwner) {
    const auto owner = text::parse_name(welcome.code_owner());
    step_ = owner && owner->key == name()->key ? CodeStep::TestingSecrets : CodeStep::UsingCode;
    return true;
  }
  if (!refused_secrets_.empty() && !untried_secrets_.empty()) transport_.prefer(untried_secrets_.front());
  end(true);
  return false;
}

bool Admission::tries_again_after(const Failure& failure) {
  if (failure.cause != Failure::Cause::Refused) return false;
  if (step_ == CodeStep::FindingOwner) {
    // The code may have been spent by this very device.
    step_ = CodeStep::UsingCode;
    return true;
  }
  if (failure.code == pb::Refusal::BANNED) return borrowed_ && borrow_next();
  if (failure.code != pb::Refusal::NAME_TAKEN && failure.code != pb::Refusal::INVITATION_REQUIRED)
    return false;
  if (untried_secrets_.size() > 1) {
    refused_secrets_.insert(untried_secrets_.front());
    return true;
  }
  if (step_ != CodeStep::TestingSecrets)
    return failure.code == pb::Refusal::INVITATION_REQUIRED && !options_.code && borrow_next();
  transport_.prefer(spare_secret_);
  step_ = CodeStep::UsingCode;
  return true;
}

bool Admission::borrow_next() {
  constexpr std::size_t kMostNames = 8;
  if (options_.name || borrowings_ >= std::min(stored_names_.size(), kMostNames)) return false;
  borrowed_ = stored_names_[borrowings_++];
  refused_secrets_.clear();
  return true;
}

void Admission::end(bool for_good) {
  if (for_good || borrowed_) refused_secrets_.clear();
  untried_secrets_.clear();
  step_ = CodeStep::Unknown;
  borrowings_ = 0;
  borrowed_.reset();
}

}  // namespace tenwide::client
