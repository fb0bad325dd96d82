"""The core before any edit, as `tests/tools/record_core.py` has recorded it."""

SHIPPED = """\
view/renderer.py: bytes c8430c22
view/renderer.py: af12bb51
PAGE_WIDTH: 90f1a7b6
PAGE_HEIGHT: 2bc914bd
BOARD_LEFT: 592c15c0
BOARD_TOP: a569e9dd
BOARD_SIDE: 963a655d
DARK: 7663719f
LIGHT: 7940b13b
NEWS_COLOURS: d84bb42f
Renderer: 5c04fdc8
Renderer.__init__: 246745fb
Renderer.next_event: 99de967f
Renderer.close: 1989477a
Renderer.show: 2bf03ec1
Renderer.draw_matrix: b95d3d73
Renderer.draw_tile: 2a6ab925
Renderer.draw_box: 3ba24cc2
Renderer.write: 25f6fcb4
view/frame.py: bytes 1ac3e075
view/frame.py: 15859733
Frame.board: is an attribute
Frame.status: is an attribute
Frame.subtitle: is an attribute
Frame.title: is an attribute
Event.key: is an attribute
utils.py: bytes db2f0c25
utils.py: 2af3a98d
model/board.py: bytes 0283a633
model/board.py: 62209151
Board.matrix: is an attribute
Board.score: is an attribute
Board.target: is an attribute
model/rules.py: bytes 159dc690
model/rules.py: b10cdd6e
model/match.py: bytes 1ac22c66
model/match.py: 503b75bb
Match.board: is an attribute
Match.moves_made: is an attribute
Match.rules: is an attribute
Match.seed: is an attribute
Match.restart: takes 45323898
Match.move: takes 35677bfa
Match.__init__: sets self.rules e33d4d7c
Match.restart: sets self.seed 4b595f29
Match.__init__: 7a181e39
controller/game.py: bytes 80744474
controller/game.py: 34620301
Game.__init__: takes 86f5a1c0
Game.frame: takes c8545463
Game.answer: takes 95fc4411
Game.move: takes 35677bfa
Game.restart: takes c8545463
Game.refuse: takes 95fc4411
Game.__init__: sets self.match 598b7a8f
Game.__init__: is a name in App too
Game.answer: is a name in App too
Game.frame: is a name in App too
Game.move: is a name in App too
Game.refuse: is a name in App too
Game.restart: is a name in App too
Game.status: is a name in App too
Game.start: uses view.show
Game.start: uses view.next_event
main.py: bytes d3ab3660
main.py: 7663ff8b
ask_size: f17ea1e5
play_basic: 5346ab7f
stopped_by_ctrl_c: a0fa3e7a
"""
