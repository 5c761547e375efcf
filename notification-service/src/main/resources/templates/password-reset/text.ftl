<#import "/parts/text.ftl" as layout>
<@layout.page>
Someone, most likely you, asked to reset the password of your account. Choose a new one here:

${link}

The link works once, within the next ${(minutes == 1)?then("minute", minutes + " minutes")}. Do not pass it on: whoever has it can set your password.

If you did not ask for this, you need do nothing. Your password stays as it is.
</@layout.page>
