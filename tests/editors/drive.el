;;; Works through paper.tex as a user would, and prints what was seen as JSON.  -*- lexical-binding: t -*-

(require 'cl-lib)

(defun drive-await (what condition)
  (with-timeout (120 (error "Waited in vain for %s" what))
    (let (result)
      (while (not (setq result (funcall condition)))
        (accept-process-output nil 0.05))
      result)))

(defun drive-go-to (words)
  (goto-char (point-min))
  (let ((case-fold-search nil))
    (search-forward words))
  (backward-char))

(defun drive-choose-action (title)
  (cl-letf ((last-nonmenu-event ?x)
            ((symbol-function 'y-or-n-p) #'always)
            ((symbol-function 'completing-read)
             (lambda (_prompt items &rest _)
               (car (cl-find title items :key #'car :test #'string-search)))))
    (call-interactively #'eglot-code-actions)))

(defun drive-hover ()
  (let (shown)
    (eglot-hover-eldoc-function (lambda (text &rest _) (setq shown (or text ""))))
    (drive-await "a hover" (lambda () shown))))

(defun drive-diagnostics ()
  ;; Batch Emacs is never idle, so what idle timers would do is done here.
  (eglot--signal-textDocument/didChange)
  (flymake-start)
  (flymake-diagnostics))

(find-file "paper.tex")
(run-hooks 'post-command-hook)
(drive-await "the server" #'eglot-managed-p)

(let* ((found (car (drive-await "a diagnostic" #'drive-diagnostics)))
       (underlined (buffer-substring (flymake-diagnostic-beg found) (flymake-diagnostic-end found)))
       hover completions)
  (drive-go-to "medieval")
  (drive-choose-action "Remove")
  (drive-await "the diagnostic to go" (lambda () (null (drive-diagnostics))))

  (drive-go-to "resource languages}")
  (insert ", ")
  (setq completions (all-completions "" (nth 2 (eglot-completion-at-point))))
  (delete-char -2)
  (drive-diagnostics)

  (drive-go-to "Cross-Lingual")
  (drive-await "papers" (lambda () (string-search "similarity" (setq hover (drive-hover)))))

  (drive-go-to "close together")
  (drive-choose-action "Aligning Word Embeddings")

  (save-some-buffers t)
  (princ (json-encode `(:underlined ,underlined :hover ,hover :completions ,(vconcat completions)))))
