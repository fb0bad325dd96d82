"""The names that tkinter's modules offer, and the answers of its dialogs."""

WORDS = """
    ACTIVE ALL ANCHOR ARC BASELINE BEVEL BOTH BOTTOM BROWSE BUTT CASCADE CENTER CHAR CHECKBUTTON
    CHORD COMMAND CURRENT DISABLED DOTBOX E END EW EXTENDED FIRST FLAT GROOVE HIDDEN HORIZONTAL
    INSERT INSIDE LAST LEFT MITER MOVETO MULTIPLE N NE NONE NORMAL NS NSEW NUMERIC NW OUTSIDE
    PAGES PIESLICE PROJECTING RADIOBUTTON RAISED RIDGE RIGHT ROUND S SCROLL SE SEL SEPARATOR
    SINGLE SOLID SUNKEN SW TOP UNDERLINE UNITS VERTICAL W WORD X Y
"""
"""The constants whose value is their own name in lower case, such as `LEFT`."""

CONSTANTS: dict[str, object] = {name: name.lower() for name in WORDS.split()}
CONSTANTS |= {"SEL_FIRST": "sel.first", "SEL_LAST": "sel.last"}
CONSTANTS |= {"TRUE": 1, "YES": 1, "ON": 1, "FALSE": 0, "NO": 0, "OFF": 0}

ANSWERS = {
    "askstring": "4",
    "askinteger": 4,
    "askfloat": 4.0,
    "askquestion": "yes",
    "askyesno": True,
    "askyesnocancel": True,
    "askokcancel": True,
    "askretrycancel": False,
    "showinfo": "ok",
    "showwarning": "ok",
    "showerror": "ok",
    "askcolor": ((0, 0, 0), "#000000"),
    "families": ("Arial",),
}
"""What each function returns. Any other, such as a question for a file, is cancelled."""

STAR_NAMES = """
    BaseWidget BitmapImage Button CallWrapper Canvas Checkbutton Entry Event EventType Frame Grid
    Image Label LabelFrame Listbox Menu Menubutton Message Misc NoDefaultRoot OptionMenu Pack
    PanedWindow PhotoImage Place Radiobutton Scale Scrollbar Spinbox Tcl TclError TclVersion Text
    Tk TkVersion Toplevel Widget Wm XView YView getboolean getdouble getint image_names image_types
    mainloop
"""
"""What `from tkinter import *` gives, besides the constants and the variables."""

SUBMODULES = {
    "constants": " ".join(CONSTANTS),
    "messagebox": """
        askokcancel askquestion askretrycancel askyesno askyesnocancel showerror showinfo
        showwarning
    """,
    "simpledialog": "Dialog SimpleDialog askfloat askinteger askstring",
    "filedialog": """
        Directory FileDialog LoadFileDialog Open SaveAs SaveFileDialog askdirectory askopenfile
        askopenfilename askopenfilenames askopenfiles asksaveasfile asksaveasfilename
    """,
    "colorchooser": "Chooser askcolor",
    "font": "BOLD Font ITALIC NORMAL ROMAN families names nametofont",
    "scrolledtext": "ScrolledText",
    "ttk": """
        Button Checkbutton Combobox Entry Frame Label LabelFrame LabeledScale Labelframe Menubutton
        Notebook OptionMenu PanedWindow Panedwindow Progressbar Radiobutton Scale Scrollbar
        Separator Sizegrip Spinbox Style Treeview setup_master tclobjs_to_py
    """,
}
"""The modules inside tkinter, each with what `import *` gives."""
