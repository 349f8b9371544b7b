// Package script splits the C-like text of Doom and Quake tools into tokens.
package script

import "strings"

// A Token is a word, a mark, or the inside of a quoted string.
type Token struct {
	Text   string
	Quoted bool
	Line   int // from 1
}

// Is reports whether the token is this mark or word, in any letter case.
func (t Token) Is(text string) bool { return !t.Quoted && strings.EqualFold(t.Text, text) }

// A Scanner yields tokens, and skips // and /* */ comments.
type Scanner struct {
	rest    string
	line    int
	marks   [256]bool
	escapes bool
}

// New scans text, in which each of marks is a token even with no space around it.
// With escapes, a backslash in a string protects the character after it.
func New(text, marks string, escapes bool) *Scanner {
	s := &Scanner{rest: text, line: 1, escapes: escapes}
	for _, mark := range []byte(marks) {
		s.marks[mark] = true
	}
	return s
}

// Done reports whether no token is left.
func (s *Scanner) Done() bool {
	s.skip()
	return s.rest == ""
}

func (s *Scanner) pass(count int) {
	s.rest, s.line = s.rest[count:], s.line+strings.Count(s.rest[:count], "\n")
}

func (s *Scanner) skip() {
	for s.rest != "" {
		end := "\n"
		switch {
		case s.rest[0] <= ' ':
			if s.rest[0] == '\n' {
				s.line++
			}
			s.rest = s.rest[1:]
			continue
		case strings.HasPrefix(s.rest, "/*"):
			end = "*/"
		case !strings.HasPrefix(s.rest, "//"):
			return
		}
		_, after, _ := strings.Cut(s.rest[2:], end)
		s.pass(len(s.rest) - len(after))
	}
}

// Next returns the next token, or an empty one at the end.
func (s *Scanner) Next() Token {
	if s.Done() {
		return Token{Line: s.line}
	}
	token, end := Token{Line: s.line}, 1
	if s.rest[0] == '"' {
		for ; end < len(s.rest) && s.rest[end] != '"'; end++ {
			if s.escapes && s.rest[end] == '\\' {
				end++
			}
		}
		token.Text, token.Quoted = s.rest[1:min(end, len(s.rest))], true
		s.pass(min(end+1, len(s.rest)))
		return token
	}
	for !s.marks[s.rest[0]] && end < len(s.rest) && s.rest[end] > ' ' && s.rest[end] != '"' && !s.marks[s.rest[end]] && !strings.HasPrefix(s.rest[end:], "//") {
		end++
	}
	token.Text, s.rest = s.rest[:end], s.rest[end:]
	return token
}
