#include "player/input/keys.hpp"

namespace mote {

std::string_view name_among(std::initializer_list<KeyNameRun> table, Key key) {
  for (auto [number, names] : table) {
    for (; !names.empty(); ++number, names.remove_prefix(names.find('\n') + 1)) {
      if (number == static_cast<int>(key)) {
        return names.substr(0, names.find('\n'));
      }
    }
  }
  return {};
}

// These are a stored format. They are the names that SDL gives its scancodes.
std::string key_name(Key key) {
  static const std::initializer_list<KeyNameRun> table{
      {4,
       "A\nB\nC\nD\nE\nF\nG\nH\nI\nJ\nK\nL\nM\nN\nO\nP\nQ\nR\nS\nT\nU\nV\nW\nX\nY\nZ\n1\n2\n3\n4\n5\n6\n7\n8\n9\n"
       "0\nReturn\nEscape\nBackspace\nTab\nSpace\n-\n=\n[\n]\n\\\n#\n;\n'\n`\n,\n.\n/\nCapsLock\nF1\nF2\nF3\nF4\n"
       "F5\nF6\nF7\nF8\nF9\nF10\nF11\nF12\nPrintScreen\nScrollLock\nPause\nInsert\nHome\nPageUp\nDelete\nEnd\n"
       "PageDown\nRight\nLeft\nDown\nUp\nNumlock\nKeypad /\nKeypad *\nKeypad -\nKeypad +\nKeypad Enter\n"
       "Keypad 1\nKeypad 2\nKeypad 3\nKeypad 4\nKeypad 5\nKeypad 6\nKeypad 7\nKeypad 8\nKeypad 9\nKeypad 0\n"
       "Keypad .\n"},
      {101,
       "Application\nPower\nKeypad =\nF13\nF14\nF15\nF16\nF17\nF18\nF19\nF20\nF21\nF22\nF23\nF24\nExecute\nHelp\n"
       "Menu\nSelect\nStop\nAgain\nUndo\nCut\nCopy\nPaste\nFind\nMute\nVolumeUp\nVolumeDown\n"},
      {133, "Keypad ,\nKeypad = (AS400)\n"},
      {153, "AltErase\nSysReq\nCancel\nClear\nPrior\n"},
      {159, "Separator\nOut\nOper\nClear / Again\nCrSel\nExSel\n"},
      {176,
       "Keypad 00\nKeypad 000\nThousandsSeparator\nDecimalSeparator\nCurrencyUnit\nCurrencySubUnit\nKeypad (\n"
       "Keypad )\nKeypad {\nKeypad }\nKeypad Tab\nKeypad Backspace\nKeypad A\nKeypad B\nKeypad C\nKeypad D\n"
       "Keypad E\nKeypad F\nKeypad XOR\nKeypad ^\nKeypad %\nKeypad <\nKeypad >\nKeypad &\nKeypad &&\nKeypad |\n"
       "Keypad ||\nKeypad :\nKeypad #\nKeypad Space\nKeypad @\nKeypad !\nKeypad MemStore\nKeypad MemRecall\n"
       "Keypad MemClear\nKeypad MemAdd\nKeypad MemSubtract\nKeypad MemMultiply\nKeypad MemDivide\nKeypad +/-\n"
       "Keypad Clear\nKeypad ClearEntry\nKeypad Binary\nKeypad Octal\nKeypad Decimal\nKeypad Hexadecimal\n"},
      {224, "Left Ctrl\nLeft Shift\nLeft Alt\nLeft GUI\nRight Ctrl\nRight Shift\nRight Alt\nRight GUI\n"},
      {257,
       "ModeSwitch\nAudioNext\nAudioPrev\nAudioStop\nAudioPlay\nAudioMute\nMediaSelect\nWWW\nMail\nCalculator\n"
       "Computer\nAC Search\nAC Home\nAC Back\nAC Forward\nAC Stop\nAC Refresh\nAC Bookmarks\nBrightnessDown\n"
       "BrightnessUp\nDisplaySwitch\nKBDIllumToggle\nKBDIllumDown\nKBDIllumUp\nEject\nSleep\nApp1\nApp2\n"
       "AudioRewind\nAudioFastForward\nSoftLeft\nSoftRight\nCall\nEndCall\n"},
  };
  const std::string_view name = name_among(table, key);
  return name.empty() ? "Key " + std::to_string(static_cast<int>(key)) : std::string(name);
}

}  // namespace mote
