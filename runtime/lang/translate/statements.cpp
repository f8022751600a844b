// Translates a routine's statements. A task is a function of its frame, which opens with the number of the place to
// resume at. It returns at each wait, with the frames to wait for, so only what is in that frame lasts through one.
#include <algorithm>
#include <utility>

#include "lang/translate/translator.hpp"

namespace mote::lang::ir {
namespace {

using Tree = Node::Kind;

class Translator {
 public:
  Translator(Body& body, const Linkage& linkage)
      : routine_(*body.routine),
        linkage_(linkage),
        writer_(body, linkage.sources),
        values_(writer_, linkage, [this](const Node& step) { statement(step); }) {}

  void run() {
    Exits resuming;
    routine_.is_task() ? enter_task(resuming) : enter_function();
    statement(*routine_.body);
    writer_.site = {routine_.body->span};
    writer_.finish(Kind::give);
    writer_.land(resuming);
    resume(0, resumptions_.size());
  }

 private:
  struct OpenLoop {
    const Node* node = nullptr;
    Exits leaves;
    Exits repeats;
  };

  Value parameter() {
    std::vector<Value>& parameters = writer_.body.parameters;
    return parameters.emplace_back(
        writer_.emit({.kind = Kind::parameter, .number = static_cast<int32_t>(parameters.size())}));
  }

  Address place(Local& local) {
    const Address address = writer_.take({.type = local.type, .size = local.type->size, .local = &local});
    local.object = writer_.top;
    return address;
  }

  // The caller passes the address for an aggregate result first.
  void enter_function() {
    result_ = routine_.result.type->is_aggregate() && !routine_.result.by_reference ? parameter() : zero;
    for (Local* local : routine_.parameters) {
      const Value given = parameter();
      writer_.store(*local->type, place(*local), given);
    }
  }

  // A task's arguments stay as they were given, so that a reload can start it again.
  void enter_task(Exits& resuming) {
    const Type& header = *routine_.task_header;
    parameter();
    header_ = writer_.take({.type = &header, .size = header.size, .is_pinned = true, .is_placed = true});
    state_ = writer_.load(word, header_);
    Exits starting;
    writer_.branch(Relation::equal, state_, zero, starting, resuming);
    writer_.land(starting);
    for (const Field* field = header.fields.data() + 1; Local * local : routine_.parameters) {
      const Type& type = *local->type;
      local->object = writer_.body.add_object(
          {.type = &type, .size = type.size, .is_pinned = true, .is_placed = true, .offset = field++->offset});
      if (local->changed) {
        const Address given{writer_.body.objects[local->object].address};
        const Address own = place(*local);
        type.is_aggregate() ? writer_.copy(type, own, given, true)
                            : writer_.store(type, own, writer_.load(type, given));
      }
    }
  }

  // Goes on at the place that the frame names, among those from `first` to below `end`, by halving them.
  void resume(size_t first, size_t end) {
    Exits lower;
    if (end - first > 1) {
      Exits upper;
      const size_t middle = (first + end) / 2;
      writer_.branch(Relation::at_most, state_, writer_.constant(static_cast<int64_t>(middle)), lower, upper);
      writer_.land(lower);
      resume(first, middle);
      writer_.land(upper);
      resume(middle, end);
    } else if (first < end) {
      writer_.leave(lower);
      writer_.go_back(lower, resumptions_[first]);
    } else {
      writer_.finish(Kind::give);
    }
  }

  // The code that is written until this ends belongs to the node, if a debugger can stop there.
  class Marked {
   public:
    Marked(Translator& translator, const Node& node) : site_(translator.writer_.site), outer_(site_.statement) {
      Recorder* recorder = translator.linkage_.recorder;
      site_.span = node.span;
      if (const SourceStatement* found = recorder != nullptr ? recorder->statement_for(node, outer_) : nullptr) {
        site_.statement = found;
        site_.span = found->span;
        translator.writer_.emit({.kind = Kind::mark});
        site_.span = node.span;
      }
    }
    Marked(const Marked&) = delete;
    Marked& operator=(const Marked&) = delete;
    ~Marked() { site_.statement = outer_; }

   private:
    Site& site_;
    const SourceStatement* outer_;
  };

  // What a variable's first value puts in the frame stays until the block ends, because the variable may view it.
  void statement(const Node& node) {
    if (node.is(Tree::block) && node.operands.empty()) {
      return;
    }
    const Marked marked(*this, node);
    const ObjectId top = writer_.top;
    switch (node.kind) {
      case Tree::declare: return declare(node);
      case Tree::sequence:
      case Tree::block:
        for (const Node* inner : node.operands) {
          statement(*inner);
        }
        break;
      case Tree::assign:
      case Tree::update: values_.assign(node); break;
      case Tree::branch: branch(node); break;
      case Tree::loop: loop(node); break;
      case Tree::leave:
      case Tree::repeat: {
        OpenLoop& open = *std::find_if(loops_.rbegin(), loops_.rend(),
                                       [&](const OpenLoop& loop) { return loop.node == node.target; });
        writer_.leave(node.is(Tree::leave) ? open.leaves : open.repeats);
        break;
      }
      case Tree::give: give(node); break;
      case Tree::wait: wait(node); break;
      case Tree::await: await(node); break;
      default: node.type->is_aggregate() ? void(values_.locate(node)) : void(values_.value(node));
    }
    writer_.top = top;
  }

  void declare(const Node& node) {
    const Address address = place(*node.local);
    if (!node.operands.empty()) {
      values_.initialise(address, node[0], *node.local->type);
    }
  }

  void branch(const Node& node) {
    Exits ends;
    size_t arm = 0;
    for (; arm + 1 < node.operands.size(); arm += 2) {
      Exits taken;
      Exits skipped;
      {
        const Marked marked(*this, node[arm]);
        values_.test(node[arm], true, taken, skipped);
      }
      writer_.land(taken);
      statement(node[arm + 1]);
      writer_.leave(ends);
      writer_.land(skipped);
    }
    if (arm < node.operands.size()) {
      statement(node[arm]);
    }
    writer_.land(ends);
  }

  // The test stands at both ends, so that each round takes one jump.
  void loop(const Node& node) {
    const ObjectId top = writer_.top;
    Exits onward;
    loops_.push_back({&node});
    Exits ends;
    values_.test(node[0], true, onward, ends);
    writer_.land(onward);
    const BlockId start = writer_.open_loop();
    statement(node[1]);
    writer_.land(std::exchange(loops_.back().repeats, {}));
    const Marked marked(*this, node[2]);
    statement(node[2]);
    writer_.top = top;
    onward.clear();
    const size_t first = writer_.body.instructions.size();
    values_.test(node[0], true, onward, ends);
    // A cart that is stuck is stuck in the loop, and not in some part of its test.
    for (Instruction& made : std::span(writer_.body.instructions).subspan(first)) {
      made.site.span = made.is(Kind::branch) ? node.span : made.site.span;
    }
    writer_.site.span = node.span;
    writer_.go_back(onward, start);
    ends.insert(ends.end(), loops_.back().leaves.begin(), loops_.back().leaves.end());
    loops_.pop_back();
    writer_.land(ends);
  }

  void give(const Node& node) {
    Value result = zero;
    if (!node.operands.empty() && node[0].type->is_aggregate()) {
      values_.initialise({result_}, node[0], *node[0].type);
    } else if (!node.operands.empty() && node[0].kind >= Tree::compare && node[0].kind <= Tree::negation) {
      Exits if_true;
      Exits if_false;
      values_.test(node[0], true, if_true, if_false);
      writer_.land(if_true);
      writer_.finish(Kind::give, writer_.constant(1));
      writer_.land(if_false);
    } else if (!node.operands.empty()) {
      result = values_.value(node[0]);
    }
    writer_.site.span = node.span;
    writer_.finish(Kind::give, result);
  }

  // Stores the number of the next place to resume at.
  void note_pause(const Pause& pause) {
    std::vector<Object>& objects = writer_.body.objects;
    for (ObjectId object = pause.top; !objects[object].is_pinned; object = objects[object].below) {
      objects[object].is_pinned = true;
    }
    writer_.body.pauses.push_back(pause);
    writer_.store(word, header_, writer_.constant(std::ssize(writer_.body.pauses)));
  }

  void wait(const Node& node) {
    const ObjectId top = writer_.top;
    const Value frames = values_.value(node[0]);
    Exits waiting;
    Exits going_on;
    writer_.site.span = node[0].span;
    writer_.branch(Relation::greater, frames, zero, waiting, going_on);
    writer_.land(waiting);
    note_pause({writer_.site, top});
    writer_.finish(Kind::give, frames);
    writer_.land(going_on);
    resumptions_.push_back(writer_.open_loop());
  }

  // The inner task's frame lies inside this one, and each wait of the inner task is one of this task.
  void await(const Node& node) {
    const Address frame = writer_.take(Object{.size = linkage_.frame_size_of(*node.routine)});
    const ObjectId inner = writer_.top;
    values_.initialise(frame, node[0], *node[0].type);
    writer_.site.span = node.span;
    note_pause({writer_.site, writer_.top, node.routine, inner});
    resumptions_.push_back(writer_.open_loop());
    const uint32_t list = writer_.body.add_list({frame.base});
    const Value frames = writer_.emit({.kind = Kind::call, .list = list, .routine = node.routine});
    Exits waiting;
    Exits finished;
    writer_.branch(Relation::unequal, frames, zero, waiting, finished);
    writer_.land(waiting);
    writer_.finish(Kind::give, frames);
    writer_.land(finished);
  }

  const Routine& routine_;
  const Linkage& linkage_;
  Writer writer_;
  ValueTranslator values_;
  Value result_ = zero;
  Address header_;
  Value state_ = zero;  // the number of the place at which a task resumes
  std::vector<OpenLoop> loops_;
  std::vector<BlockId> resumptions_;  // where a task goes on from state 1, 2, ...
};

}  // namespace

Body translate(const Routine& routine, const Linkage& linkage) {
  Body body(routine);
  Translator(body, linkage).run();
  return body;
}

}  // namespace mote::lang::ir
