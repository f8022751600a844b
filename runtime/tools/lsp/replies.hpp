// The answers in the forms of the Language Server Protocol, as far as this editor has said that it knows them.
#pragma once

#include <map>
#include <string>

#include "tools/lsp/outline.hpp"
#include "tools/lsp/workspace.hpp"
#include "tools/message_stream.hpp"

namespace mote::lsp {

enum class ErrorCode {
  parse_error = -32700,
  invalid_request = -32600,
  method_not_found = -32601,
  invalid_params = -32602,
  internal_error = -32603,
  server_not_initialized = -32002,
  request_failed = -32803,
};

struct ProtocolError {
  ErrorCode code;
  std::string message;
};

// Null when anything on the way is missing.
const Json& optional_at(const Json& object, const char* pointer);
// Of the document that a message is about.
std::string path_in(const Json& params);

Json diagnostic_json(const Diagnostic& diagnostic);

class Replies {
 public:
  explicit Replies(Workspace& workspace) : workspace_(workspace) {}

  // Takes in what the editor can do, and gives what the server can.
  Json initialize(const Json& params);
  // To a request. Throws a ProtocolError, a Refusal or an exception of the JSON library.
  Json answer(const std::string& method, const Json& params);

  // A file that the editor has named keeps its spelling.
  void learn_uri(const std::string& uri) { uris_[path_of_uri(uri)] = uri; }
  [[nodiscard]] std::string uri_of(const std::string& path) const;

 private:
  struct Abilities {
    bool hover_markdown = false;
    bool completion_markdown = false;
    bool signature_markdown = false;
    bool label_offsets = false;
    bool all_completion_kinds = false;
    bool all_symbol_kinds = false;
    bool all_workspace_symbol_kinds = false;
  };

  [[nodiscard]] Json place(const Location& location) const;
  [[nodiscard]] Json symbols(const std::vector<OutlineEntry>& entries, bool knows_all_kinds) const;
  [[nodiscard]] Json workspace_edit(const std::map<std::string, std::vector<Edit>>& edits) const;
  Json on_completion(const std::string& path, const Json& params);
  Json on_hover(const std::string& path, const Json& params);
  Json on_definition(const std::string& path, const Json& params);
  Json on_references(const std::string& path, const Json& params);
  Json on_signature_help(const std::string& path, const Json& params);
  Json on_document_symbol(const std::string& path, const Json& params);
  Json on_formatting(const std::string& path, const Json& params);
  Json on_prepare_rename(const std::string& path, const Json& params);
  Json on_rename(const std::string& path, const Json& params);
  Json on_code_action(const std::string& path, const Json& params);

  Workspace& workspace_;
  Abilities editor_;
  std::map<std::string, std::string> uris_;
};

}  // namespace mote::lsp
