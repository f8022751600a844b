-- Edits a cart in Neovim as an author would, and prints what the editor shows. tests/cli/lsp.cpp makes the cart, runs
-- this after assets/editors/neovim.lua, and reads the lines.
local function say(...)
  io.stdout:write(table.concat({ ... }, " "), "\n")
end

local function await(what, condition)
  assert(vim.wait(60000, condition, 5), "no " .. what .. " came")
end

local function set_line(number, text)
  vim.api.nvim_buf_set_lines(0, number - 1, number, false, { text })
end

-- Puts the cursor on the first `word` of that line, and asks about it. Neovim itself counts the UTF-16 units.
local function ask(method, number, word)
  vim.api.nvim_win_set_cursor(0, { number, vim.fn.getline(number):find(word, 1, true) - 1 })
  local params = vim.lsp.util.make_position_params(0, "utf-16")
  params.context = method == "references" and { includeDeclaration = true } or nil
  local _, reply = next(vim.lsp.buf_request_sync(0, "textDocument/" .. method, params, 60000))
  return reply.result
end

local function errors() return vim.diagnostic.get(nil, { severity = vim.diagnostic.severity.ERROR }) end

local function say_errors(count)
  await("diagnostics", function() return #errors() == count end)
  for _, error in ipairs(errors()) do
    local file = vim.api.nvim_buf_get_name(error.bufnr)
    local line = vim.api.nvim_buf_get_lines(error.bufnr, error.lnum, error.lnum + 1, false)[1]
    say("error:", vim.fn.fnamemodify(file, ":t"), line:sub(error.col + 1, error.end_col), (error.message:gsub("\n", "; ")))
  end
end

local function edit()
  say_errors(1)

  set_line(4, '    print("é😀"); hurt(foe, )')
  local hover = ask("hover", 4, "hurt")
  say("hover:", (hover.contents.value:gsub("\n+", " ")))
  local help = ask("signatureHelp", 4, " )")
  local label = help.signatures[1].parameters[help.activeParameter + 1].label
  say("parameter:", help.signatures[1].label:sub(label[1] + 1, label[2]))
  for _, item in ipairs(vim.lsp.util.locations_to_items(ask("references", 4, "hurt"), "utf-16")) do
    say("reference:", vim.fn.fnamemodify(item.filename, ":t"), item.text:sub(item.col))
  end
  say_errors(0)

  set_line(5, "    if foe. {")
  for _, item in ipairs(ask("completion", 5, " {")) do
    say("offer:", item.label, item.detail)
  end

  set_line(5, "foe.hp=1")
  local format = vim.lsp.buf.format or function() vim.lsp.buf.formatting_sync(nil, 60000) end
  format({ timeout_ms = 60000 })
  say("formatted:", table.concat(vim.fn.getline(4, "$"), "|"))

  -- CTRL-] on `hurt`, and then an unsaved change there that breaks the first file.
  vim.api.nvim_win_set_cursor(0, { 5, 5 })
  vim.cmd('execute "normal \\<C-]>"')
  say("definition:", vim.fn.expand("%:t"), vim.fn.line("."))
  set_line(1, "struct Foe { health: int }")
  say_errors(1)

  -- Back in the first file: a rename across both, a search, and a quick fix, each by Neovim's own command.
  set_line(1, "struct Foe { hp: int }")
  say_errors(0)
  vim.cmd("hide buffer 1")
  vim.api.nvim_win_set_cursor(0, { 6, 8 })
  vim.lsp.buf.rename("health")
  await("rename", function() return vim.fn.getline(6):find("health") end)
  say("renamed:", vim.fn.getline(6), vim.fn.getbufline("foes.mote", 1)[1])

  vim.lsp.buf.workspace_symbol("hurt")
  await("symbols", function() return #vim.fn.getqflist() > 0 end)
  say("symbol:", vim.fn.getqflist()[1].text, vim.fn.getqflist()[1].lnum)
  vim.cmd("cclose")

  -- Neovim sends the two renamed files one after the other, so another error may come and go first.
  set_line(6, "    shake.begin(1, 2)")
  await("error", function() return vim.inspect(vim.diagnostic.get()):find("shake") end)
  say_errors(1)
  vim.api.nvim_win_set_cursor(0, { 6, 5 })
  vim.ui.select = function(choices, options, choose)
    say("fix:", (options.format_item(choices[1])))
    choose(choices[1])
  end
  vim.lsp.buf.code_action()
  say_errors(0)
  say("fixed:", table.concat(vim.fn.getline(1, 2), "|"))
end

local succeeded, problem = pcall(edit)
if not succeeded then
  say(problem)
end
vim.cmd(succeeded and "qall!" or "cquit")
