// The only file of the language server that includes the JSON library, which is slow to compile.
#include "studio/editor/language_server.hpp"

#include <nlohmann/json.hpp>

#include "studio/editor/answers.hpp"
#include "studio/editor/completion.hpp"

namespace mote::editor {
namespace {

using Json = nlohmann::json;

// Diagnostics wait for a pause this long, so that they do not hold up the completion that follows a key.
constexpr std::chrono::milliseconds pause_before_diagnostics{10};
constexpr int max_json_depth = 100;

enum class ErrorCode {
  parse_error = -32700,
  invalid_request = -32600,
  method_not_found = -32601,
  invalid_params = -32602,
  server_not_initialized = -32002,
  request_failed = -32803,
};

struct ProtocolError {
  ErrorCode code;
  std::string message;
};

// The protocol's CompletionItemKind and SymbolKind for each NameKind.
struct KindNumbers {
  int completion;
  int symbol;
};
constexpr auto kind_numbers = std::to_array<KindNumbers>(
    {{6, 13}, {21, 14}, {3, 12}, {22, 23}, {13, 10}, {5, 8}, {20, 22}, {2, 6}, {17, 1}, {19, 1}, {14, 20}});
static_assert(kind_numbers.size() == static_cast<size_t>(NameKind::keyword) + 1);

constexpr std::string_view capabilities = R"({
  "positionEncoding": "utf-16",
  "textDocumentSync": {"openClose": true, "change": 1, "save": true},
  "completionProvider": {"triggerCharacters": [".", "\"", "/"]},
  "signatureHelpProvider": {"triggerCharacters": ["(", ","], "retriggerCharacters": [":"]},
  "hoverProvider": true,
  "definitionProvider": true,
  "referencesProvider": true,
  "documentSymbolProvider": true,
  "documentFormattingProvider": true
})";

Json json_of(Position position) { return {{"line", position.line}, {"character", position.character}}; }
Json json_of(const Range& range) { return {{"start", json_of(range.start)}, {"end", json_of(range.end)}}; }

Json json_of(const Diagnostic& diagnostic) {
  return {{"range", json_of(range_of(diagnostic))},
          {"severity", static_cast<int>(diagnostic.severity) + 1},
          {"source", "mote"},
          {"message", diagnostic.message + (diagnostic.hint.empty() ? "" : "\nhint: " + diagnostic.hint)}};
}

// Null when anything on the way is missing.
const Json& optional_at(const Json& object, const char* pointer) {
  static const Json missing;
  const Json::json_pointer path(pointer);
  return object.contains(path) ? object.at(path) : missing;
}

Position position_in(const Json& params) {
  const auto number = [&](const char* name) {
    const Json& value = params.at("position").at(name);
    if (!value.is_number_unsigned()) {
      throw ProtocolError{ErrorCode::invalid_params, "a position is two whole numbers from 0 up"};
    }
    return value.get<size_t>();
  };
  return {number("line"), number("character")};
}

// Deep nesting would overflow the stack of whatever copies the value.
Json parse_message(const std::string& content) {
  const auto limit_depth = [](int depth, Json::parse_event_t /*event*/, Json& /*value*/) {
    return depth <= max_json_depth ? true : throw ProtocolError{ErrorCode::parse_error, "the message nests too deep"};
  };
  Json message = Json::parse(content, limit_depth, false);
  if (message.is_discarded()) {
    throw ProtocolError{ErrorCode::parse_error, "the message is not JSON"};
  }
  return message;
}

class LanguageServer {
 public:
  LanguageServer(MessageStream& stream, const std::string& cache_folder) : stream_(stream), workspace_(cache_folder) {}

  bool run() {
    while (const std::optional<std::string> content = stream_.read()) {
      if (!take(*content)) {
        break;
      }
      if (stage_ == Stage::serving && !stream_.wait(pause_before_diagnostics)) {
        publish_diagnostics();
      }
    }
    return stage_ == Stage::shut_down;
  }

 private:
  enum class Stage { waiting, serving, shut_down };

  // Source on disk need not be UTF-8, and JSON must be.
  void send(Json message) {
    message["jsonrpc"] = "2.0";
    stream_.write(message.dump(-1, ' ', false, Json::error_handler_t::replace));
  }

  // False at `exit`.
  bool take(const std::string& content) {
    Json id;
    bool is_notification = false;
    std::optional<ProtocolError> failure;
    try {
      const Json message = parse_message(content);
      const Json& given_id = optional_at(message, "/id");
      const Json& method = optional_at(message, "/method");
      id = given_id.is_number() || given_id.is_string() ? given_id : Json();
      if (method.is_null() && (message.contains("result") || message.contains("error"))) {
        return true;  // a response, though nothing was asked
      }
      if (!method.is_string() || (id.is_null() && message.contains("id"))) {
        throw ProtocolError{ErrorCode::invalid_request, "a request has a method, and a number or a string for its id"};
      }
      is_notification = id.is_null();
      if (is_notification) {
        return notice(method, optional_at(message, "/params"));
      }
      send({{"id", id}, {"result", answer(method, optional_at(message, "/params"))}});
      return true;
    } catch (const ProtocolError& error) {
      failure = error;
    } catch (const Json::exception& error) {
      failure = {ErrorCode::invalid_params, error.what()};
    } catch (const Refusal& refusal) {
      failure = {ErrorCode::request_failed, render(refusal.diagnostics.front())};
    }
    send(is_notification
             ? Json{{"method", "window/logMessage"}, {"params", {{"type", 1}, {"message", failure->message}}}}
             : Json{{"id", id}, {"error", {{"code", failure->code}, {"message", failure->message}}}});
    return true;
  }

  // Any other notification, such as that of a save, needs nothing but the diagnostics that follow every message.
  bool notice(const std::string& method, const Json& params) {
    if (stage_ != Stage::serving) {
      return method != "exit";
    }
    if (method == "textDocument/didOpen") {
      take_text(params, params.at("textDocument").at("text"));
    } else if (method == "textDocument/didChange") {
      for (const Json& change : params.at("contentChanges")) {
        if (!optional_at(change, "/range").is_null()) {
          throw ProtocolError{ErrorCode::invalid_params, "a change must hold the whole document"};
        }
        take_text(params, change.at("text"));
      }
    } else if (method == "textDocument/didClose") {
      workspace_.close(path_in(params));
    }
    return method != "exit";
  }

  void take_text(const Json& params, std::string text) {
    const std::string path = path_in(params);
    workspace_.open(path, std::move(text));
    uris_[path] = params.at("textDocument").at("uri");
    changed_.insert(path);
  }

  Json answer(const std::string& method, const Json& params) {
    if (stage_ == Stage::waiting) {
      return method == "initialize"
                 ? initialize(params)
                 : throw ProtocolError{ErrorCode::server_not_initialized, "`initialize` comes first"};
    }
    if (stage_ == Stage::shut_down || method == "initialize") {
      throw ProtocolError{ErrorCode::invalid_request,
                          stage_ == Stage::shut_down ? "the server has shut down" : "`initialize` comes only once"};
    }
    if (method == "shutdown") {
      stage_ = Stage::shut_down;
      return nullptr;
    }
    using Handler = Json (LanguageServer::*)(const std::string& path, const Json& params);
    static constexpr auto handlers = std::to_array<std::pair<std::string_view, Handler>>({
        {"textDocument/completion", &LanguageServer::on_completion},
        {"textDocument/hover", &LanguageServer::on_hover},
        {"textDocument/definition", &LanguageServer::on_definition},
        {"textDocument/references", &LanguageServer::on_references},
        {"textDocument/signatureHelp", &LanguageServer::on_signature_help},
        {"textDocument/documentSymbol", &LanguageServer::on_document_symbol},
        {"textDocument/formatting", &LanguageServer::on_formatting},
    });
    for (const auto& [name, handler] : handlers) {
      if (name == method) {
        const std::string path = path_in(params);
        return workspace_.serves(path) ? (this->*handler)(path, params) : nullptr;
      }
    }
    throw ProtocolError{ErrorCode::method_not_found, "there is no method `" + method + "`"};
  }

  Json initialize(const Json& params) {
    const Json& client = optional_at(params, "/capabilities/textDocument");
    const auto takes_markdown = [&](const char* pointer) {
      const Json& formats = optional_at(client, pointer);
      return std::find(formats.begin(), formats.end(), "markdown") != formats.end();
    };
    markdown_ = {takes_markdown("/hover/contentFormat"),
                 takes_markdown("/completion/completionItem/documentationFormat"),
                 takes_markdown("/signatureHelp/signatureInformation/documentationFormat")};
    takes_label_offsets_ =
        optional_at(client, "/signatureHelp/signatureInformation/parameterInformation/labelOffsetSupport") == true;
    stage_ = Stage::serving;
    return {{"capabilities", Json::parse(capabilities)}, {"serverInfo", {{"name", "mote"}}}};
  }

  static std::string path_in(const Json& params) {
    return path_of_uri(params.at("textDocument").at("uri").get<std::string>());
  }

  // A file that the editor has named keeps its spelling.
  [[nodiscard]] std::string uri_of(const std::string& path) const {
    return uris_.contains(path) ? uris_.at(path) : uri_of_path(path);
  }

  [[nodiscard]] Json place(const Location& location) const {
    return {{"uri", uri_of(location.path)}, {"range", json_of(location.range)}};
  }

  static Json markup(const std::string& text, bool is_markdown) {
    return is_markdown ? Json{{"kind", "markdown"}, {"value", text}} : Json(text);
  }

  Json on_completion(const std::string& path, const Json& params) {
    constexpr int trigger_character = 2;
    const bool unasked = optional_at(params, "/context/triggerKind") == trigger_character;
    Json items = Json::array();
    for (const Completion& offer : complete(workspace_, path, position_in(params), unasked)) {
      Json& item = items.emplace_back();
      item["label"] = offer.text;
      item["kind"] = kind_numbers[static_cast<size_t>(offer.description.kind)].completion;
      item["sortText"] = std::to_string(static_cast<int>(offer.rank)) + offer.text;
      item["detail"] = offer.description.code;
      if (!offer.description.help.empty()) {
        item["documentation"] = markup(offer.description.help, markdown_.completion);
      }
      if (offer.replaces) {
        item["textEdit"] = {{"range", json_of(*offer.replaces)}, {"newText", offer.text}};
      }
    }
    return items;
  }

  Json on_hover(const std::string& path, const Json& params) {
    const std::optional<Hover> found = hover(workspace_, path, position_in(params));
    if (!found) {
      return nullptr;
    }
    const auto& [kind, code, help] = found->description;
    const std::string shown = markdown_.hover && !code.empty() ? "```mote\n" + code + "\n```" : code;
    const std::string text = shown + (code.empty() || help.empty() ? "" : "\n\n") + help;
    return {{"contents", {{"kind", markdown_.hover ? "markdown" : "plaintext"}, {"value", text}}},
            {"range", json_of(found->range)}};
  }

  Json on_definition(const std::string& path, const Json& params) {
    const std::optional<Location> location = definition(workspace_, path, position_in(params));
    return location ? place(*location) : nullptr;
  }

  Json on_references(const std::string& path, const Json& params) {
    const bool with_declaration = optional_at(params, "/context/includeDeclaration") == true;
    Json places = Json::array();
    for (const Location& location : references(workspace_, path, position_in(params), with_declaration)) {
      places.push_back(place(location));
    }
    return places;
  }

  Json on_signature_help(const std::string& path, const Json& params) {
    const std::optional<Signature> found = signature(workspace_, path, position_in(params));
    if (!found) {
      return nullptr;
    }
    const std::string& label = found->description.code;
    Json parameters = Json::array();
    for (const auto& [start, end] : found->parameters) {
      parameters.emplace_back()["label"] =
          takes_label_offsets_ ? Json{utf16_length(label.substr(0, start)), utf16_length(label.substr(0, end))}
                               : Json(label.substr(start, end - start));
    }
    const Json only{{"label", label},
                    {"documentation", markup(found->description.help, markdown_.signature)},
                    {"parameters", parameters}};
    return {{"signatures", Json::array({only})}, {"activeSignature", 0}, {"activeParameter", found->active}};
  }

  Json on_document_symbol(const std::string& path, const Json& /*params*/) {
    Json symbols = Json::array();
    for (const OutlineEntry& entry : outline(workspace_, path)) {
      symbols.push_back({{"name", entry.name},
                         {"kind", kind_numbers[static_cast<size_t>(entry.kind)].symbol},
                         {"containerName", entry.container},
                         {"location", place({path, entry.range})}});
    }
    return symbols;
  }

  Json on_formatting(const std::string& path, const Json& /*params*/) {
    Json edits = Json::array();
    if (const std::optional<Edit> edit = formatting(workspace_, path)) {
      edits.push_back({{"range", json_of(edit->range)}, {"newText", edit->text}});
    }
    return edits;
  }

  // Those of a changed document go out even if they are the same, since an editor moves its marks as text is typed.
  void publish_diagnostics() {
    std::map<std::string, Json> current;
    for (const auto& [path, last] : published_) {
      current[path] = Json::array();
    }
    for (const std::string& path : changed_) {
      current[path] = Json::array();
    }
    for (const auto& [path, diagnostics] : workspace_.diagnostics()) {
      for (const Diagnostic& diagnostic : diagnostics) {
        current[path].push_back(json_of(diagnostic));
      }
    }
    for (const auto& [path, list] : current) {
      if (list != published_[path] || changed_.contains(path)) {
        send({{"method", "textDocument/publishDiagnostics"},
              {"params", {{"uri", uri_of(path)}, {"diagnostics", list}}}});
      }
    }
    std::erase_if(current, [](const auto& entry) { return entry.second.empty(); });
    published_ = std::move(current);
    changed_.clear();
  }

  struct MarkdownUses {
    bool hover = false;
    bool completion = false;
    bool signature = false;
  };

  MessageStream& stream_;
  Workspace workspace_;
  Stage stage_ = Stage::waiting;
  MarkdownUses markdown_;
  bool takes_label_offsets_ = false;
  std::map<std::string, std::string> uris_;
  std::map<std::string, Json> published_;  // by path; none is empty
  std::set<std::string> changed_;          // since then
};

}  // namespace

bool serve_language(MessageStream& stream, const std::string& cache_folder) {
  return LanguageServer(stream, cache_folder).run();
}

}  // namespace mote::editor
