-- Run by `cargo xtask delivery neovim`, in a copy of editors/sample, with warplens.lua as init.lua.
local TIMEOUT_MS = 30000

---@param what string
---@param condition fun(): boolean
local function wait_for(what, condition)
  assert(vim.wait(TIMEOUT_MS, condition, 20), "never saw " .. what)
  print("saw " .. what)
end

--- Whether some window, floating or not, shows `text`.
---@param text string
---@return boolean
local function is_shown(text)
  return vim.iter(vim.api.nvim_list_wins()):any(function(window)
    local lines = vim.api.nvim_buf_get_lines(vim.api.nvim_win_get_buf(window), 0, -1, false)
    return table.concat(lines, "\n"):find(text, 1, true) ~= nil
  end)
end

---@param title string
local function apply_action(title)
  vim.lsp.buf.code_action({
    apply = true,
    filter = function(action)
      return vim.startswith(action.title, title)
    end,
  })
end

vim.cmd.edit("pool.cu")
wait_for("the diagnostic", function()
  return #vim.diagnostic.get(0) == 1
end)
local diagnostic = vim.diagnostic.get(0)[1]
assert(diagnostic.lnum == 5 and diagnostic.col == 2, vim.inspect(diagnostic))
assert(diagnostic.message:find("fails on sm_60, sm_61", 1, true), diagnostic.message)

wait_for("the kernel's targets", function()
  local hint = vim.lsp.inlay_hint.get({ bufnr = 0 })[1]
  return hint ~= nil and hint.inlay_hint.label == "builds for sm_70, sm_80, sm_90"
end)

vim.api.nvim_win_set_cursor(0, { 6, 4 })
vim.lsp.buf.hover()
wait_for("the hover", function()
  return is_shown("not on sm_60, sm_61")
end)

apply_action("Guard")
wait_for("the guard, and the diagnostic go", function()
  return is_shown("#if __CUDA_ARCH__ >= 700") and #vim.diagnostic.get(0) == 0
end)

vim.api.nvim_win_set_cursor(0, { 4, 0 })
apply_action("Show PTX")
wait_for("the PTX", function()
  return is_shown(".target sm_90")
end)
