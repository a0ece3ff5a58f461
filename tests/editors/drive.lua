-- Works through paper.tex as a user would, and prints what was seen as JSON.

local seen = {}

local function await(what, condition)
  assert(vim.wait(120000, condition, 50), "waited in vain for " .. what)
end

local function go_to(words)
  vim.fn.cursor(1, 1)
  assert(vim.fn.search("\\V\\C" .. words) > 0, words)
end

local function choose_action(title)
  local tick = vim.b.changedtick
  vim.ui.select = function(items, _, choose)
    choose(vim.iter(items):find(function(item)
      return item.action.title:find(title, 1, true)
    end))
  end
  -- A key that a user presses starts a new undo step in every buffer; in a script, only this does.
  for _, buffer in ipairs(vim.fn.getbufinfo({ buflisted = true, bufloaded = true })) do
    vim.api.nvim_buf_call(buffer.bufnr, function()
      vim.cmd("let &l:undolevels = &l:undolevels")
    end)
  end
  vim.cmd.normal("gra")
  await(title, function()
    return vim.b.changedtick ~= tick
  end)
end

local function hover()
  vim.cmd.normal("K")
  await("a hover", function()
    return vim.b.lsp_floating_preview and vim.api.nvim_win_is_valid(vim.b.lsp_floating_preview)
  end)
  local window = vim.b.lsp_floating_preview
  local lines = vim.api.nvim_buf_get_lines(vim.api.nvim_win_get_buf(window), 0, -1, true)
  vim.api.nvim_win_close(window, true)
  return table.concat(lines, "\n")
end

vim.cmd.edit("paper.tex")
await("a diagnostic and the scores", function()
  return #vim.diagnostic.get(0) > 0 and #vim.lsp.inlay_hint.get({ bufnr = 0 }) > 0
end)
local found = vim.diagnostic.get(0)[1]
seen.underlined = vim.api.nvim_buf_get_text(0, found.lnum, found.col, found.end_lnum, found.end_col, {})[1]
seen.hints = #vim.lsp.inlay_hint.get({ bufnr = 0 })

go_to("medieval")
choose_action("Remove")
await("the diagnostic to go", function()
  return #vim.diagnostic.get(0) == 0
end)

go_to("Cross-Lingual")
await("papers", function()
  seen.hover = hover()
  return seen.hover:find("similarity") ~= nil
end)

-- The bibliography has a line that is not on the disk.
vim.cmd.edit("references.bib")
await("the server to see the bibliography", function()
  return #vim.lsp.get_clients({ bufnr = 0 }) > 0
end)
vim.fn.append("$", "% Not saved yet")
-- Neovim holds a change back for a moment, unless a request follows.
vim.lsp.buf_request_sync(0, "textDocument/hover", vim.lsp.util.make_position_params(0, "utf-8"))
vim.cmd.edit("paper.tex")
go_to("close together")
choose_action("Aligning Word Embeddings")

-- Each buffer goes back in one step, and the text's earlier edit stays.
seen.undone = {}
for _, name in ipairs({ "references.bib", "paper.tex" }) do
  vim.cmd.edit(name)
  vim.cmd("silent undo")
  seen.undone[name] = table.concat(vim.fn.getline(1, "$"), "\n")
  vim.cmd("silent redo")
end

vim.cmd("silent wall")
io.stdout:write(vim.json.encode(seen))
