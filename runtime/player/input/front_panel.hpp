// Sends each thing that the player does to just one of the game, the system menu and the shortcuts, and knows when the
// game is paused.
#pragma once

#include <string_view>
#include <vector>

#include "player/input/input_state.hpp"
#include "player/screen/menu.hpp"

namespace mote {

class FrontPanel {
 public:
  explicit FrontPanel(Settings& settings) : settings_(settings), menu_(settings) {}

  void press(Control control);
  void release(Control control);
  // A held key repeats for typing, and for nothing else.
  void repeat(Control control);
  // The text that comes of the key last pressed or repeated.
  void type(std::string_view text);
  void point(Point pixel);
  void click(Point pixel, size_t button, bool down);
  // Such a cart gets the keys that type, even those that are shortcuts.
  void set_cart_reads_text(bool reads) { cart_reads_text_ = reads; }

  // Whether the window is in view and has the keyboard.
  void set_attended(bool attended);
  void play_unattended(bool plays) { plays_unattended_ = plays; }
  void show_fault(int line_count);
  void close_menu() { menu_.close(); }

  [[nodiscard]] bool attended() const { return attended_; }
  [[nodiscard]] bool paused() const { return (!attended_ && !plays_unattended_) || menu_.is_open(); }
  [[nodiscard]] const Menu& menu() const { return menu_; }
  std::optional<Menu::Request> take_request() { return menu_.take_request(); }
  // What the screen calls the first key that works it now; empty when there is none.
  [[nodiscard]] std::string key_for(Shortcut shortcut) const;
  // Those that have been pressed since the last call.
  std::vector<Shortcut> take_shortcuts() { return std::exchange(shortcuts_, {}); }
  [[nodiscard]] bool holds(Shortcut shortcut) const;
  Input next_frame(const Input& last) { return input_.next_frame(last); }

 private:
  [[nodiscard]] std::optional<Shortcut> shortcut_for(Control control) const;
  [[nodiscard]] bool completes_menu_chord(Control control) const;
  void type_with(Control control);
  void release_game();

  Settings& settings_;
  Menu menu_;
  InputState input_;
  bool attended_ = true;
  bool plays_unattended_ = false;
  std::vector<Control> held_;
  std::vector<Control> held_in_game_;
  std::vector<std::pair<Control, Shortcut>> held_shortcuts_;
  std::vector<Shortcut> shortcuts_;
  bool cart_reads_text_ = false;
  bool typing_ = false;  // whether the last key belongs to the game
};

}  // namespace mote
