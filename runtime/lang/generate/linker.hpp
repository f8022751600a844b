// Joins the code of every routine that the checker has found, and lays out the program's code and RAM.
#pragma once

#include "lang/check/checker.hpp"
#include "lang/generate/generator.hpp"

namespace mote::lang {

class Linker {
 public:
  Linker(Sources& sources, Image& image, bool optimises = true)
      : sources_(sources),
        image_(image),
        generator_(sources, image, optimises ? ir::Effort::full : ir::Effort::plain) {}

  // May be called again after the checker has found more.
  Program link(Checker& checker, Modules& modules);
  // The same, but leaves out the layout of RAM.
  Program link_code(Checker& checker, Modules& modules);

  Sources& sources() { return sources_; }
  Generator& generator() { return generator_; }

 private:
  void lay_out_ram(Checker& checker, Program& program);

  Sources& sources_;
  Image& image_;
  Generator generator_;
};

}  // namespace mote::lang
