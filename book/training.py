# %% [markdown]
# # Training profiles
#
# Trained weights come with the package, so you need to train only to check them or to use your
# own data.
#
# ```console
# $ smart train --model paper --split iid --profile cpu --out runs/paper
# $ smart evaluate --split iid --model runs/paper
# ```
#
# Training is seeded, and uses CUDA when there is one. If it is stopped, run the same command
# again and it resumes. A folder that holds a different run is refused. `--data FILE` trains on
# [a file of your own](solving.md), which must have answers.
#
# ## The three profiles
#
# A profile sets sizes, and the code is the same for all. `quick` is a short real run, which the
# book's chapters use. `cpu` trains small networks on a frozen BERT. For `paper`, `gpu` has every
# setting that the supplement gives. These tables are read from the code.

# %%
from smart_lib.book import page
from smart_lib.evaluation import records
from smart_lib.neural import manifests
from smart_lib.paper import profiles
from smart_lib.ranker import settings as plus


def settings(by_profile, rows, caption):
    page.table(
        (
            {"Setting": name} | {profile: str(read(s)) for profile, s in by_profile.items()}
            for name, read in rows.items()
        ),
        caption=caption,
    )


ENCODER = {"BERT layers": lambda s: s.layers, "BERT's weights": lambda s: s.tuning}
settings(
    profiles.PROFILES,
    ENCODER
    | {
        "Problems": lambda s: s.problems or "all",
        "Rounds, at most": lambda s: s.rounds,
        "NER epochs": lambda s: s.ner.epochs,
        "NER learning rate": lambda s: s.ner.rate,
        "Seq2Seq layers × units": lambda s: f"{s.shape.layers} × {s.shape.hidden}",
        "Seq2Seq epochs": lambda s: s.seq2seq.epochs,
        "Seq2Seq learning rate": lambda s: s.seq2seq.rate,
    },
    "The profiles of the model paper.",
)
for model in ("plus", "general"):
    settings(
        {profile: plus.profile_of(model, profile) for profile in plus.PROFILES},
        ENCODER
        | {"Width": lambda s: s.width, "Epochs by round": lambda s: ", ".join(map(str, s.epochs))},
        f"The profiles of the model {model}.",
    )

# %% [markdown]
# ## On your own problems
#
# ```console
# $ smart train --from general --data term1.xlsx --out runs/term1
# ```
#
# This continues from the packaged weights in small steps. A few problems cannot fit a confidence,
# so the new model keeps that of `general`.
#
# ## Distilling `small`
#
# `smart train --model small --out DIR` needs BERT and torch. It distils the packaged `general`, or
# the model that `--from` names, in three steps:
#
# 1. The small encoder learns BERT's states for the training texts.
# 2. It takes BERT's place in a copy of the teacher, and the whole is tuned on the teacher's
#    readings. Those in the teacher's folder are used if it still has them, and otherwise the
#    teacher searches each problem once.
# 3. The confidence is fitted on the problems that `general` holds out. Use the teacher's own split:
#    on another, the teacher may have seen them, and the confidence will be too high.
#
# Its `cpu` profile trains in bfloat16, which is slow on a processor that lacks it.

# %% [markdown]
# ## Measured times
#
# These are wall-clock times, as each training run wrote them down, on the hardware named. A
# profile is a set of sizes, so `cpu` can be run on a GPU too. Times will differ on your machine.
# The packaged `plus`, `general` and `small` ran on one core each, from BERT states that were
# already computed. Computing those adds about a minute for each thousand problems. For `general`,
# the networks' large matrix products were worked in bfloat16, which `smart train` does only for
# BERT, so expect it to take longer and to differ a little.

# %%
runs = {}
for file in sorted(manifests.PACKAGED.glob(f"*/{manifests.MANIFEST}")):
    run = manifests.read(file.parent)
    runs[f"{file.parent.name} (packaged)"] = run["profile"], run.get("seconds"), run["hardware"]
for name in records.names():
    run = records.load(name).about
    timed = run.get("profile"), run.get("seconds"), run.get("training_hardware")
    if all(timed) and timed not in runs.values():
        runs[name] = timed
if runs:
    page.table(
        (
            {"Run": name, "Profile": profile, "Minutes": seconds and seconds / 60, "On": hardware}
            for name, (profile, seconds, hardware) in runs.items()
        ),
        caption="Training times, from the packaged weights and the recorded runs.",
    )
else:
    page.say(f"Timed training: {page.NOT_RUN}.")

# %% [markdown]
# To train on Colab's GPU and keep the checkpoints, see [Colab and Drive](colab.md).
