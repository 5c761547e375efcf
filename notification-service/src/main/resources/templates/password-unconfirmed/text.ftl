<#import "/parts/text.ftl" as layout>
<@layout.page>
A reset link was used for your account ${email} on ${time}. Because of a fault on our side, we cannot tell whether the new password was saved.

If that was you, try to sign in with the new password. If it does not work, ask for a new link.

If it was not, someone else may be able to sign in as you. Make sure that only you can read this mailbox, reset the password again, and tell us at once.
</@layout.page>
