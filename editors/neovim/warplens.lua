-- warplens in Neovim 0.11 or later. Paste this into init.lua.
vim.filetype.add({ extension = { hip = "cuda" } })

vim.lsp.config("warplens", {
  cmd = { "warplens", "lsp" },
  filetypes = { "cuda", "cpp", "c" },
  root_markers = { "warplens.toml", "compile_commands.json", ".git" },
})
vim.lsp.enable("warplens")

-- Shows the targets that each kernel builds for.
vim.lsp.inlay_hint.enable()
