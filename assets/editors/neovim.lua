-- Mote for Neovim 0.7 or later. Copy this file to ~/.config/nvim/plugin/mote.lua, and have `mote` on your PATH.
local server = { name = "mote", cmd = { "mote", "lsp" } }
local client

vim.api.nvim_create_autocmd({ "BufRead", "BufNewFile" }, {
  pattern = "*.mote",
  callback = function(event)
    vim.cmd("setlocal filetype=mote expandtab shiftwidth=4 commentstring=//\\ %s")
    vim.cmd("setlocal omnifunc=v:lua.vim.lsp.omnifunc tagfunc=v:lua.vim.lsp.tagfunc")
    -- Rust's colours are near enough.
    vim.cmd("setlocal syntax=rust | syntax keyword Keyword import private save task test var")
    if vim.lsp.start then
      vim.lsp.start(server, { reuse_client = function(other) return other.name == server.name end })
    else
      client = client or vim.lsp.start_client(server)
      vim.lsp.buf_attach_client(event.buf, client)
    end
  end,
})
